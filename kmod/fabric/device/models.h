/* SPDX-License-Identifier: GPL-2.0-only */
/* The models that a function can have. */
#ifndef FABRIC_DEVICE_MODELS_H
#define FABRIC_DEVICE_MODELS_H

#include "fabric/function/function.h"

extern const struct fabric_model_ops fabric_memory_model, fabric_dma_model;

const struct fabric_model_ops *fabric_model_ops(unsigned int model);

#endif /* FABRIC_DEVICE_MODELS_H */
